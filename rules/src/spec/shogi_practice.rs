//! The promises of a shogi practice app. None says which move its computer should choose, and each
//! is checked only when the judge has seen it put to the test.

use super::role::{APPS, PROGRAMS};

super::catalogue! {
    for APPS {
        PROCESS_ANSWERS = must("shogi-practice.process.answers", "every request gets one well-formed answer in time: the program neither crashes nor hangs").only_for(PROGRAMS);
        SIDE_CHOICE = must("shogi-practice.side.choice", "Practice places the player as Black or White, as they chose");
        SIDE_SEEDED = must("shogi-practice.side.seeded", "with a seeded-random side, the seed decides it: one seed always gives the same side, and seeds give both");
        SIDE_ORIENTATION = must("shogi-practice.side.orientation", "the board turns so that the player's own pieces are nearest");
        SIDE_COORDINATES = must("shogi-practice.side.coordinates", "the coordinates stay fixed when the board turns for White");
        AI_REPLY = must("shogi-practice.ai.reply", "the computer answers each decision with exactly one move, and moves first when it is Black").core();
        AI_LEGAL = must("shogi-practice.ai.legal", "at every level the computer plays only legal moves, pawn-drop mate and nifu barred").core();
        LEVEL_RULES = must("shogi-practice.level.rules", "Easy, Standard and Hard offer the player the same legal moves, play those as given, and refuse all others");
        SEED_CREATED = must("shogi-practice.seed.created", "Practice opened without a seed creates one");
        SEED_URL = must("shogi-practice.seed.url", "a seed that the app creates is written into the URL");
        SEED_KEPT = must("shogi-practice.seed.kept", "a game keeps the seed, side and level that it was opened with");
        SEED_REPRODUCIBLE = must("shogi-practice.seed.reproducible", "the same seed, level and moves give the same game, in any browser and whatever Hint, Undo, Restart or reload came between");
        FRESH_SEED = must("shogi-practice.fresh.seed", "Fresh Practice starts a new game under another seed");
        AUTOSAVE_RELOAD = must("shogi-practice.autosave.reload", "a reload returns to the same session: its seed, side, level, board and hands");
        HINT_LEGAL = must("shogi-practice.hint.legal", "Hint suggests a move that is legal for the player");
        HINT_UNCHANGED = must("shogi-practice.hint.unchanged", "Hint only highlights its move, and leaves the game as it was");
        HINT_ASSISTED = must("shogi-practice.hint.assisted", "Hint marks the game Assisted");
        UNDO_EXACT = must("shogi-practice.undo.exact", "Undo restores the exact state before the player's last decision, the computer's reply rolled back with it");
        UNDO_ASSISTED = must("shogi-practice.undo.assisted", "a game in which Undo was used is marked Assisted");
        RESTART_OPENING = must("shogi-practice.restart.opening", "Restart rebuilds the same opening: seed, side, level and starting position");
        RESTART_ASSISTED = should("shogi-practice.restart.assisted", "a game in which Restart was used is marked Assisted");
        ASSISTED_STAYS = must("shogi-practice.assisted.stays", "the Assisted mark stays for the rest of the game, through moves, Undo and reloads");
        ASSISTED_UNAIDED = should("shogi-practice.assisted.unaided", "a game is not marked Assisted until Hint, Undo or Restart is used in it");
        DAILY_STABLE = must("shogi-practice.daily.stable", "the date alone decides the Daily's seed and side");
        DAILY_SEED = must("shogi-practice.daily.seed", "each day's Daily is a new game under a seed of its own, not Practice's or another day's");
        DAILY_AUTOSAVE = must("shogi-practice.daily.autosave", "the Daily and Practice each have their own autosave, and neither disturbs the other");
        DAILY_HISTORY = must("shogi-practice.daily.history", "the Daily's history gains each day finished unaided, keeps it, and takes nothing from Practice");
        DAILY_STREAK = must("shogi-practice.daily.streak", "the Daily's streak is never longer than the run of consecutive days finished, and Practice leaves it alone");
        DAILY_STREAK_COUNTS = should("shogi-practice.daily.streak-counts", "each Daily finished unaided extends the streak, whether won, lost or drawn");
        DAILY_SEPARATE = must("shogi-practice.daily.separate", "shogi writes nothing into the site's main Daily `days` state");
    }
}
