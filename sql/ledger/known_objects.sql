-- One row per object of the ledger that was given. A ledger outlives any one run, so it holds objects by alias.
-- kind: appended

create table known_objects (
    object varchar,
    -- What its parent, attribute and key make of it; null if it can no longer be known again.
    identity ubigint,
    -- Its path, kind and parent, when it was last seen.
    steps varchar, kind varchar, parent varchar,
    -- Its key holds wherever it is, or is a name, or it has one at all.
    is_shared boolean default false, is_named boolean default false, is_keyed boolean default false,
    -- It is a role that describes its parent; it has no key; its key is what it links to.
    is_part boolean default false, is_alone boolean default false, by_reference boolean default false,
    -- With no key: a hash of how it looks, and how many such were there at once.
    look ubigint, lookalikes integer,
    -- Why it is no longer so, and whether it ever was not.
    objection varchar, changed boolean default false,
    -- When it was last seen, in an order over all runs, and that sighting.
    recency bigint, run integer, node integer, first_episode integer, last_episode integer,
    -- In scan mode, the LTI that its node was.
    lti varchar
);
