-- One row per object of a ledger. A ledger outlives any one run, so it holds objects by alias.
-- kind: appended

create table known_objects (
    object varchar,
    -- What a later input knows it by. A part has none.
    identity ubigint,
    -- Its path and kind, and the thing that it belongs to.
    steps varchar, kind varchar, owner varchar,
    -- A relation has so many links.
    is_thing boolean default false, ends bigint,
    -- The episode that it is written from, as a pair of its run's number and its own as recorded, and its node there.
    seen bigint, node integer,
    -- In scan mode, the LTI that its node was.
    lti varchar
);
