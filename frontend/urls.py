from django.templatetags.static import static
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts.oidc import PROVIDER_ID
from leaderboard.boards.periods import Span
from leaderboard.leagues.tables import SPANS

from .admin.site import moderators_site
from .views import (
    about,
    boards,
    comparisons,
    deals,
    home,
    inbox,
    installing,
    language,
    learn,
    levels,
    marking,
    notices,
    profiles,
    puzzles,
    races,
    reminders,
    replays,
    reports,
    result,
    shared_result,
    starting,
    table,
)
from .views.account import email, pending_action, privacy, reauthenticate, settings, sign_in, tokens
from .views.account.oidc import flow
from .views.account.oidc import pages as oidc_pages
from .views.leagues import invitations, managing, tables
from .views.tournaments import organising, pages, playing

DEAL = "deals/<str:kind>/<str:level>/<int:number>"

GAMES = [
    path("games/new/", starting.new_game, name="new_game"),
    path("marking/", marking.choose, name="marking"),
    path("language/", language.choose, name="language"),
    path("games/<str:game_id>/", table.table, name="game"),
    path("games/<str:game_id>/result/", result.result, name="result"),
    path("games/<str:game_id>/seat/", table.why_refused, name="why_refused"),
    path("games/<str:game_id>/replay/", replays.replay, name="replay"),
    path("games/<str:game_id>/record/", replays.record, name="record"),
    path("games/<str:game_id>/fork/", replays.fork, name="fork"),
    path("games/<str:game_id>/go-back/", starting.go_back, name="go_back"),
    path("games/<str:game_id>/mistakes/", puzzles.mistakes, name="mistakes"),
    path("games/<str:game_id>/compare/", comparisons.choose, name="choose_comparison"),
    path("games/<str:game_id>/compare/<str:other_id>/", comparisons.compare, name="compare"),
    path("challenges/<str:game_id>/", shared_result.challenge, name="challenge"),
    path("shared/<str:game_id>/", shared_result.landing, name="shared"),
    path("shared/<str:game_id>/preview.png", shared_result.preview_image, name="shared_preview"),
    path(f"{DEAL}/solution/", deals.solution, name="solution"),
    path(f"{DEAL}/solution/fork/", deals.fork_solution, name="fork_solution"),
    path(f"{DEAL}/field/", deals.field, name="field"),
]

LEAGUES = [
    path("", RedirectView.as_view(pattern_name="together")),
    path("new/", managing.create, name="new_league"),
    path("join/<slug:token>/", invitations.invitation, name="league_invitation"),
    path("<slug:league_id>/", tables.table, name="league"),
    *(
        path(f"<slug:league_id>/{span}/<str:day>/{end}", view, {"span": span}, name)
        for span in SPANS
        for end, view, name in (
            ("", tables.table, f"league_{span}"),
            ("sync/", tables.sync, None),
            ("csv/", tables.download, None),
        )
    ),
    path("<slug:league_id>/tournaments/new/", organising.create, name="new_league_tournament"),
    path("<slug:league_id>/leave/", invitations.leave, name="leave_league"),
    path("<slug:league_id>/settings/", managing.settings, name="league_settings"),
    path("<slug:league_id>/link/renew/", managing.renew_link, name="renew_league_link"),
    path("<slug:league_id>/link/revoke/", managing.revoke_link, name="revoke_league_link"),
    path("<slug:league_id>/remove/<int:member_id>/", managing.remove, name="remove_from_league"),
    path(
        "<slug:league_id>/hand-over/<int:member_id>/", managing.hand_over, name="hand_league_over"
    ),
    path("<slug:league_id>/delete/", managing.delete, name="delete_league"),
]

BOARDS = [
    path("", home.home, name="home"),
    path("daily/", RedirectView.as_view(url="/daily/today/")),
    path("daily/<str:day>/", boards.daily, name="daily"),
    path("daily/<str:day>/sync/", boards.sync),
    path("playing-now/<int:number>/", boards.playing_now, name="playing_now"),
    path("boards/", RedirectView.as_view(url="/daily/today/")),
    path("boards/week/", boards.summed, {"span": Span.WEEK}, name="week"),
    path("boards/week/<str:day>/", boards.summed, {"span": Span.WEEK}, name="week"),
    path("boards/month/", boards.summed, {"span": Span.MONTH}, name="month"),
    path("boards/month/<str:day>/", boards.summed, {"span": Span.MONTH}, name="month"),
    path("boards/all/", boards.summed, {"span": Span.ALL}, name="all_time"),
    path("boards/rating/", boards.ratings, name="ratings"),
    path("levels/", levels.levels, name="levels"),
    path("levels/find/", levels.find, name="find_level_deal"),
    path("levels/<str:level>/<int:number>/", boards.level_deal, name="level_deal"),
    path("levels/<str:level>/<int:number>/sync/", boards.sync),
    path("archive/", boards.archive, name="archive"),
    path("archive/<int:year>/<int:month>/", boards.archive, name="archive"),
    path("players/me/", profiles.mine, name="my_profile"),
    path("players/<int:player_id>/", profiles.profile, name="profile"),
    path("players/<int:player_id>/<int:year>/<int:month>/", profiles.profile, name="profile"),
    path("players/<int:player_id>/rating/", profiles.rated_deals, name="rated_deals"),
    path("players/<int:player_id>/follow/", profiles.follow, name="follow"),
    path("players/<int:player_id>/unfollow/", profiles.unfollow, name="unfollow"),
    path("players/<int:player_id>/block/", privacy.block, name="block"),
    path("players/<int:player_id>/unblock/", privacy.unblock, name="unblock"),
    path("together/", profiles.together, name="together"),
    path("leagues/", include(LEAGUES)),
]

RACES = [
    path("races/", races.races, name="races"),
    path("races/deals/<str:level>/<int:number>/", races.room_of_deal, name="race_deal"),
    path("races/<str:race_id>/", races.room, name="race"),
    path("races/<str:race_id>/standing/", races.standing, name="race_standing"),
    path("races/<str:race_id>/sync/", races.sync, name="race_sync"),
    path("races/<str:race_id>/latest/", races.latest, name="latest_race"),
    path("races/<str:race_id>/join/", races.join, name="join_race"),
    path("races/<str:race_id>/leave/", races.leave, name="leave_race"),
    path("races/<str:race_id>/remove/<int:player_id>/", races.remove, name="remove_racer"),
    path("races/<str:race_id>/start/", races.start, name="start_race"),
    path("races/<str:race_id>/rematch/", races.rematch, name="rematch"),
]

TOURNAMENTS = [
    path("", pages.tournaments, name="tournaments"),
    path("new/", organising.create, name="new_tournament"),
    path("weekly/", pages.weekly, name="weekly_tournament"),
    path("of/<str:kind>/<str:level>/<int:number>/", pages.round_of_deal, name="tournament_deal"),
    path("<str:tournament_id>/", pages.tournament, name="tournament"),
    path("<str:tournament_id>/sync/", pages.sync),
    path("<str:tournament_id>/join/", playing.join, name="join_tournament"),
    path("<str:tournament_id>/leave/", playing.leave, name="leave_tournament"),
    path("<str:tournament_id>/cancel/", organising.cancel, name="cancel_tournament"),
    path("<str:tournament_id>/csv/", organising.download, name="download_tournament"),
    path("<str:tournament_id>/calendar/", pages.calendar_entry, name="tournament_calendar"),
    path("<str:tournament_id>/players/<int:player_id>/", pages.player, name="tournament_player"),
    path("<str:tournament_id>/<int:number>/", pages.deal_board, name="tournament_round"),
    path("<str:tournament_id>/<int:number>/sync/", pages.sync),
    path("<str:tournament_id>/<int:number>/start/", playing.start, name="start_round"),
]

ACCOUNT = [
    path("", settings.overview, name="account"),
    path("name/", settings.rename, name="account_rename"),
    path("time-zone/", settings.choose_time_zone, name="account_time_zone"),
    path("reminder/", reminders.choose, name="account_reminder"),
    path("watching/", privacy.set_watchable, name="account_watchable"),
    path("private/", privacy.set_private, name="account_private"),
    path("blocked/", privacy.blocked, name="account_blocked"),
    path("tokens/", tokens.tokens, name="account_tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("export/", settings.download_data, name="account_export"),
    path("delete/", settings.delete_account, name="account_delete"),
    path("email/", email.address_page),
    path("signup/", sign_in.SignupView.as_view(), name="account_signup"),
    path("login/", sign_in.LoginView.as_view(), name="account_login"),
    path("continue/<slug:token>/", pending_action.carry_out, name="pending_action"),
    path("password/reset/", sign_in.ResetRequestView.as_view(), name="account_reset_password"),
    path(
        "password/reset/done/", sign_in.ResetSentView.as_view(), name="account_reset_password_done"
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        sign_in.ResetView.as_view(),
        name="account_reset_password_from_key",
    ),
    path("password/set/", reauthenticate.FirstPasswordView.as_view()),
    path("reauthenticate/", reauthenticate.reauthenticate),
    path("oidc/", oidc_pages.linking, name="oidc_linking"),
    path("oidc/start/", flow.start, name="oidc_start"),
    # allauth looks these two up by their names.
    path("oidc/callback/", flow.callback, {"provider_id": PROVIDER_ID}, "openid_connect_callback"),
    path("oidc/signup/", oidc_pages.NameView.as_view(), name="socialaccount_signup"),
    path("", include("allauth.account.urls")),
]

urlpatterns = [
    *BOARDS,
    *RACES,
    *GAMES,
    path("tournaments/", include(TOURNAMENTS)),
    path("accounts/", include(ACCOUNT)),
    path("invitations/<slug:token>/", sign_in.invitation, name="invitation"),
    path("admin/", moderators_site().urls),
    path("how-to-play/", learn.how_to_play, name="how_to_play"),
    path("tutorial/", learn.lesson, name="tutorial"),
    path("learn/", learn.course, name="learn"),
    path("learn/<slug:theme>/", learn.lesson, name="lesson"),
    path("puzzles/", puzzles.puzzles, name="puzzles"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("reminders/calendar/", reminders.daily_calendar, name="daily_calendar"),
    path("reminders/stop/<slug:token>/", reminders.stop, name="stop_reminder"),
    path("reports/", reports.send, name="report"),
    path("notices/<int:notice_id>/dismiss/", notices.dismiss, name="dismiss_notice"),
    path("about/", about.about, name="about"),
    path("privacy/", about.privacy, name="privacy"),
    path("robots.txt", about.robots, name="robots"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker, name="service_worker"),
    path("favicon.ico", RedirectView.as_view(url=static("img/icon-192.png")), name="favicon"),
]
