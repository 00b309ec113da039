from belie.core.claims import Answer, Batch, Check, Claim, Evidence, Stance, Standing
from belie.core.records import Span
from belie.reports.pages import check_page

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script>'
FIRST, SECOND = f"Tea costs £3 {MARKUP}.", "Cake is </div> free."
TEXT = f"Hello!\n\n{FIRST}  {SECOND} Bye <b>now</b>."
ROW = Evidence(
    "menu.pdf",
    2,
    None,
    MARKUP,
    "Tea | £2",
    (Span(6, 8, "£2"),),
    ("Item", MARKUP),
    ("Tea", "£2"),
    Stance.CONTRADICTS,
)


def claim(text, verdict, *evidence):
    start = TEXT.index(text)
    return Claim(text, start, start + len(text), verdict, 0.9, f"Because {MARKUP}", evidence)


CHECK = Check(
    (claim(FIRST, Standing.CONTRADICTED, ROW), claim(SECOND, Standing.UNVERIFIED)),
    (),
    MARKUP,
    TEXT,
    (MARKUP,),
)


def test_the_text_is_coloured_by_verdict_and_its_markup_stays_text(page):
    page.set_content(check_page(CHECK))
    assert page.locator("img, script, b").count() == 0
    assert page.locator(".text").text_content() == TEXT.replace(FIRST, FIRST + "1").replace(
        SECOND, SECOND + "2"
    )
    colours = page.locator(".text a").evaluate_all("all => all.map(a => getComputedStyle(a).backgroundColor)")
    assert len(set(colours)) == 2
    assert page.locator("#claim-1 mark").all_text_contents() == ["£2"]
    assert page.locator("#claim-1 th").all_text_contents() == ["Item", MARKUP]
    text, card = (page.locator(name).bounding_box() for name in (".text", "#claim-1"))
    assert text["x"] + text["width"] <= card["x"]


def test_a_filter_hides_the_cards_of_its_verdict(page):
    page.set_content(check_page(CHECK))
    page.uncheck("#unverified")
    assert page.locator("#claim-1").is_visible() and not page.locator("#claim-2").is_visible()


def test_a_batch_shows_its_totals_and_each_answer(page):
    page.set_content(check_page(Batch("all.jsonl", (Answer("1", MARKUP, CHECK), Answer("2", MARKUP, CHECK)))))
    assert page.locator("img, script").count() == 0
    assert page.locator("#totals td").all_text_contents() == [MARKUP, "2", "0", "2", "4", "0%", "50%", "50%"]
    assert page.locator("section").nth(1).locator("a.contradicted").get_attribute("href") == "#claim-2-1"
    assert page.get_by_label("Contradicted (2)").is_checked()
