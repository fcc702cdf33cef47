def test_a_restored_page_acts_again_and_a_stale_one_keeps_what_was_typed(visit, ann):
    page = visit("/races/", ann)
    send = """async () => {
      const form = document.querySelector("main form[method=post]");
      const body = new URLSearchParams(new FormData(form));
      return (await fetch(form.action, {method: "POST", body})).url;
    }"""
    assert page.evaluate(send) == (first := page.evaluate(send))
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert page.evaluate(send) != first

    page.goto("/leagues/new/")
    page.fill("[name=name]", "Night owls")
    page.context.add_cookies([{"name": "csrftoken", "value": "n" * 32, "url": page.url[:-12]}])
    page.click("main form button")
    page.get_by_text("Please try again").wait_for()
    page.wait_for_url("**/leagues/new/")
    page.click("main form button")
    page.get_by_role("heading", name="Night owls").wait_for()
