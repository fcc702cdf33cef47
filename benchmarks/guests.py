import httpx

from .load.players import CSRF_TOKEN


def start_as_guest(url: str, session: str = "") -> tuple[str, str]:
    """A new level game's id, and the session that it belongs to: this one, or else a new one."""
    cookies = f"csrftoken={CSRF_TOKEN}" + (f"; sessionid={session}" if session else "")
    headers = {"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN}
    answer = httpx.post(
        f"{url}/api/v1/games", json={"mode": "practice"}, headers=headers, trust_env=False
    )
    return answer.raise_for_status().json()["game"], answer.cookies.get("sessionid") or session
