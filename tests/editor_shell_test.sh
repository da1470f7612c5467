#!/usr/bin/env bash
# The editor's window, and that it loses nothing.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

test_it_opens_checks_and_quits() {
    windup new game >/dev/null
    start_editor game
    expect problems "0 errors, 0 warnings"
    command "Bottom panes"
    lacks tab/Problems
    click View
    click "Bottom panes"
    sees tab/Problems
    quit_editor
}

run_tests
