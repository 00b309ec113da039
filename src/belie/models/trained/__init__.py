"""The models that `belie train` fits, as far as is needed to load and run them."""
