"""What a review says of a game and of each move. `game.study.commentary` finds the facts."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from . import moves
from .names import Details, Sentences, fill


def _missed_bonus(fact: Details) -> str:
    *plays, last = fact["line"]
    gaps = {**moves.places(last), "rank": fact["ranks"][-1], "count": len(plays)}
    if not plays:
        return fill(_("The turned {rank} could have gone straight to {foundation}."), gaps)
    message = ngettext(
        "The turned {rank} could have gone straight to {foundation}, "
        "after the {first_rank} on pile {pile}.",
        "The turned {rank} could have gone straight to {foundation}, "
        "after {count} cards from the piles.",
        len(plays),
    )
    return fill(message, gaps, first_rank=fact["ranks"][0], pile=moves.places(plays[0])["pile"])


def _more_points(fact: Details) -> str:
    return fill(ngettext("{points} more point.", "{points} more points.", fact["points"]), fact)


SENTENCES: Sentences = {
    # A game without a mistake.
    "won_safely": _("Won, and no move risked much."),
    "won_cleanly": _("Won, and no move gave much away."),
    "lost_cleanly": _("No move gave much away on the cards seen."),
    # How a game was lost: a title, and then its story.
    "lost_at": _("Lost at move {move}"),
    "lost_by": _("Lost by move {move}"),
    "perhaps_not_lost": _("Perhaps not lost"),
    "win_was_there": _("A win was still there"),
    "lost_before_this_try": _(
        "That move came from the game that this one set out from, so no win was left for this try."
    ),
    "locked_beyond_undo": _("After it, no undo could free the piles."),
    "locked_by_move": _("It locked the piles, whatever the stock held."),
    "lost_by_move": _("It left no way to win with this stock."),
    "fair_choice": _("It was a fair choice on the cards seen."),
    "win_by_undo": _("The winning line begins with an undo."),
    "locked_after": _("After move {move} the piles were locked, whatever the stock held."),
    "winnable_at_end": _("Knowing the stock, the solver could still win when this game ended."),
    "winnable_at_start": _("Knowing the stock, the solver could still win from the start."),
    "winnable_after": _("Knowing the stock, the solver could still win after move {move}."),
    "no_later_win": _("It found no later win, and no proof that there is none."),
    "losing_move_unproved": _("Which move lost the game is not proved."),
    # A move's part in that story.
    "move_number": _("Move {move}."),
    "move_too_late": _("Move {move}, when the game was already lost."),
    "losing_move": _("Move {move} lost the game."),
    "key_move": _("Move {move} mattered most."),
    "it_lost": _("It lost the game."),
    "another_lost": _("The game was lost at move {move}."),
    "resigned": _("Resigning gave up a game that still had a chance."),
    "chance_fell": _("The chance of winning fell from {best_chance} to {chance}."),
    "chance_held": _("The chance of winning stayed at about {chance}."),
    # The first move after which no win is left: what its player could see, and what not.
    "inherited_loss": _("No win was left after it."),
    "undo_would_have_saved": _("Until this card was placed, an undo could have saved the game."),
    "visible_lock": _("No stock could win after it, and the cards on the table showed that."),
    "visible_loss": _("On the cards seen it left no chance, and this stock had no win."),
    "lost_by_now": _("On the cards seen it left {chance}, but by now this stock had no win."),
    "hidden_loss": _("No move looked better. Only the face-down cards made it lose."),
    "stock_took_the_rest": _(
        "On the cards seen it left {chance}. The face-down cards took that too."
    ),
    "advice_loses": _("With this stock, that loses too."),
    # Notes beside a position.
    "chance": _("Chance of winning: {chance}."),
    "fall": "{best_chance} → {chance}.",
    "drop": "{best_chance} → {chance}",
    "better": _("Better: {better}."),
    "slightly_better": _("Slightly better: {better}."),
    "locked": _("Locked."),
    "no_win_left": _("With this stock, no win is left."),
    "by_solver": _("Safe with this stock, though a risk unseen."),
    "lucky_card": _("A lucky card next: now {chance}."),
    "unlucky_card": _("An unlucky card next: now {chance}."),
    "last_win": _("The solver could still win from here."),
    "last_win_by_undo": _("The solver could still win from here, with an undo."),
    # A bonus that a won game passed up.
    "missed_bonus": _missed_bonus,
    "more_points": _more_points,
    "slight_risk": _("Almost no added risk."),
    "added_risk": _("Added risk of losing: {chance}."),
}
