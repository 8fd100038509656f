"""The project file's format. Version n is the first n steps; a released step never changes."""

APPLICATION_ID = 0x47495354

STEPS = (
    """
    CREATE TABLE topics (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        title TEXT NOT NULL DEFAULT '',
        query TEXT NOT NULL DEFAULT '',
        genre TEXT NOT NULL DEFAULT '',
        follows INTEGER REFERENCES topics
    );
    CREATE TABLE documents (
        id INTEGER PRIMARY KEY,
        topic INTEGER NOT NULL REFERENCES topics,
        name TEXT NOT NULL,
        title TEXT NOT NULL,
        sentences INTEGER NOT NULL,
        words INTEGER NOT NULL,
        content TEXT NOT NULL REFERENCES contents,
        UNIQUE (topic, name)
    );
    CREATE TABLE summaries (
        id INTEGER PRIMARY KEY,
        topic INTEGER NOT NULL REFERENCES topics,
        kind TEXT NOT NULL,
        author TEXT NOT NULL,
        text TEXT,
        UNIQUE (topic, author)
    );
    CREATE TABLE contents (digest TEXT PRIMARY KEY, json BLOB NOT NULL);
    CREATE TABLE annotators (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, token_hash TEXT);
    CREATE TABLE sheets (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        subject INTEGER NOT NULL,
        annotator INTEGER NOT NULL REFERENCES annotators,
        revision INTEGER NOT NULL,
        UNIQUE (kind, subject, annotator)
    );
    CREATE TABLE entries (
        sheet INTEGER NOT NULL REFERENCES sheets,
        key TEXT NOT NULL,
        json BLOB NOT NULL,
        PRIMARY KEY (sheet, key)
    ) WITHOUT ROWID;
    CREATE TABLE imported (digest TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE log (
        revision INTEGER PRIMARY KEY,
        edit TEXT NOT NULL UNIQUE,
        time TEXT NOT NULL,
        annotator INTEGER NOT NULL REFERENCES annotators,
        action TEXT NOT NULL,
        sheet INTEGER REFERENCES sheets,
        changes BLOB NOT NULL,
        context BLOB NOT NULL,
        reverts TEXT
    );
    CREATE INDEX log_by_sheet ON log (sheet);
    INSERT INTO annotators (id, name) VALUES (0, '')
    """,
)
