from tests.support.factories import PASSWORD
from tests.support.pages import play


def test_with_a_prefix_play_works_and_another_sites_cookies_are_left_alone(embedded, new_page):
    embedded.environment["CALCULATION_COOKIE_PREFIX"] = "calc_"
    url = embedded.seed().serve().url
    page, theirs = new_page(url), {"sessionid", "csrftoken", "messages"}
    page.context.add_cookies([{"name": name, "value": "theirs", "url": url} for name in theirs])
    page.goto("/accounts/signup/?next=/daily/today/")
    for field, value in {"username": "ann", "password1": PASSWORD}.items():
        page.locator(f"[name={field}]").fill(value)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Start today's deal").click()
    play(page, ["sa"])
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    page.reload()
    play(page, ["sb"])

    cookies = {each["name"]: each["value"] for each in page.context.cookies()}
    assert {cookies.pop(name) for name in theirs} == {"theirs"}
    assert cookies.keys() == {"calc_sessionid", "calc_csrftoken"}
