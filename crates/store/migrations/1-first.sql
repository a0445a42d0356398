-- "UCFT", which tells this file from another program's.
PRAGMA application_id = 1430472276;

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE monsters (
    id                   INTEGER PRIMARY KEY,
    name                 TEXT NOT NULL COLLATE NOCASE,
    ruleset              TEXT NOT NULL,
    cr                   REAL NOT NULL,
    xp                   INTEGER NOT NULL,
    dpr                  REAL NOT NULL,
    hp                   INTEGER NOT NULL,
    ac                   INTEGER NOT NULL,
    primary_attack_bonus INTEGER NOT NULL,
    tags                 TEXT NOT NULL,
    built_in             INTEGER NOT NULL DEFAULT 0,
    definition           TEXT NOT NULL,
    UNIQUE (ruleset, name)
) STRICT;

CREATE TABLE campaigns (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL UNIQUE COLLATE NOCASE,
    metadata TEXT NOT NULL,
    party    TEXT NOT NULL
) STRICT;

CREATE TABLE dungeons (
    id          INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name        TEXT NOT NULL COLLATE NOCASE,
    seed        TEXT NOT NULL,
    floor       TEXT NOT NULL,
    UNIQUE (campaign_id, name)
) STRICT;

CREATE TABLE markers (
    id         INTEGER PRIMARY KEY,
    dungeon_id INTEGER NOT NULL REFERENCES dungeons ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    room       TEXT NOT NULL,
    name       TEXT NOT NULL,
    metadata   TEXT NOT NULL,
    UNIQUE (dungeon_id, position)
) STRICT;

-- Saves are numbered from 1, and undo steps back through them. The revision only ever rises.
CREATE TABLE games (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    save        INTEGER NOT NULL,
    oldest_save INTEGER NOT NULL,
    revision    INTEGER NOT NULL
) STRICT;

-- A row is one part of a game from the save `since` until the save that replaced it, or null if none has.
CREATE TABLE game_parts (
    id          INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind        TEXT NOT NULL CHECK (kind IN ('progress', 'party', 'floor', 'exploration')),
    level       INTEGER NOT NULL,
    since       INTEGER NOT NULL,
    until       INTEGER,
    state       TEXT NOT NULL
) STRICT;

CREATE INDEX game_parts_by_lifetime ON game_parts (campaign_id, until, kind, level);

CREATE TABLE events (
    id          INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    save        INTEGER NOT NULL,
    undone      INTEGER NOT NULL DEFAULT 0,
    event       TEXT NOT NULL
) STRICT;

CREATE INDEX events_by_save ON events (campaign_id, save);
