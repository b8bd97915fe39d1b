"""Where a match stands. Apart from the forecasts, so that `markets` need not import those."""

from footy.api.in_play import Live
from footy.probability.clock import END_OF_EXTRA_TIME, FULL_TIME


def state_of_play(live: Live, is_tie: bool) -> str:
    minute, end = live["minute"], END_OF_EXTRA_TIME if live["extra_time"] else FULL_TIME
    clock = f"{end}+{minute - end:g}" if minute > end else f"{minute:g}"
    state = f"{live['home_goals']}-{live['away_goals']} in minute {clock}"
    if live["extra_time"]:
        return f"{state}, in extra time. Results and scores are as at its end."
    if minute > end:
        advice = " If it is extra time, add --extra-time." if is_tie else ""
        return f"{state}, in stoppage time.{advice}"
    return state
