-- What a table needs to go on as it was after the server has stopped. Times are in seconds since 1970.

-- With no campaign, it leads to whichever table the host is at.
CREATE TABLE invitations (
    token       TEXT PRIMARY KEY,
    campaign_id INTEGER UNIQUE REFERENCES campaigns ON DELETE CASCADE,
    issued      INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

-- A guest is a browser that has followed an invitation, known by the secret in its cookie.
CREATE TABLE guests (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    secret      TEXT NOT NULL,
    joined      INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

-- With no guest, it is the host's.
CREATE TABLE claims (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    hero        TEXT NOT NULL,
    guest_id    INTEGER REFERENCES guests ON DELETE CASCADE,
    learner_id  INTEGER REFERENCES learners ON DELETE SET NULL,
    PRIMARY KEY (campaign_id, hero)
) STRICT;

-- A request that has been carried out. The sender is a guest's id, or 0 for the host. It led to `revision`, and to
-- the `events` rows of events that end with `last_event`.
CREATE TABLE receipts (
    id          INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    sender      INTEGER NOT NULL,
    request     TEXT NOT NULL,
    revision    INTEGER NOT NULL,
    last_event  INTEGER,
    events      INTEGER NOT NULL,
    UNIQUE (campaign_id, sender, request)
) STRICT;

-- A note is now read in one edition. Those read so far count for the learner's own.
ALTER TABLE notes_shown RENAME TO notes_of_no_edition;
CREATE TABLE notes_shown (
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    concept    TEXT NOT NULL,
    ruleset    TEXT NOT NULL,
    PRIMARY KEY (learner_id, concept, ruleset)
) STRICT;
INSERT INTO notes_shown
SELECT learner_id, concept, coalesce(ruleset, 'D&D 5e') FROM notes_of_no_edition JOIN learners ON id = learner_id;
DROP TABLE notes_of_no_edition;

CREATE INDEX built_in_monsters ON monsters (ruleset, name) WHERE built_in;
CREATE INDEX own_monsters ON monsters (ruleset, name) WHERE NOT built_in;
