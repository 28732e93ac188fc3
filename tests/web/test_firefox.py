"""The page's main tests once more, in Firefox."""

# ruff: noqa: F401 (pytest runs each imported test with this module's browser)

import pytest

from tests.support.programs import need
from tests.web.test_access import test_starslide_is_played_by_keyboard_alone_and_announced
from tests.web.test_connection import test_a_lost_connection_is_shown_and_heals_with_no_move_lost
from tests.web.test_lobby_page import (
    test_two_browsers_meet_by_quick_match_play_on_a_clock_and_agree_a_rematch,
)
from tests.web.test_own_matches import test_all_that_the_first_release_stored_still_opens
from tests.web.test_planet_blue_page import (
    test_a_contact_is_put_in_words_and_a_spectator_sees_no_hand,
    test_a_move_that_loses_is_played_only_after_a_warning,
)
from tests.web.test_shared_screen import (
    test_a_second_enter_does_not_lift_the_cover_however_late_it_comes,
)
from tests.web.test_starslide_page import (
    test_three_people_at_one_screen_see_markers_and_frozen_pieces,
)
from tests.web.test_taps import test_a_double_click_or_a_held_key_is_one_action


@pytest.fixture(scope="module")
def browser(playwright):
    # This channel drives an ordinary Firefox by WebDriver BiDi, and not Playwright's own build.
    firefox = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=need("firefox-esr", "install Debian's firefox-esr package"),
        firefox_user_prefs={"ui.prefersReducedMotion": 1},
    )
    yield firefox
    firefox.close()
