"""Results for people: the terminal, HTML pages and the workpaper."""
