-- One row per fact of a ledger: every one that has lasted. Symbols are as Soar spells them.
-- kind: appended

create table known_facts (
    object varchar, node integer, attribute varchar, value varchar, link boolean,
    windows bigint, longest integer, support bigint,
    -- The latest run that held it, and when.
    run integer, first_episode integer, last_episode integer,
    -- The runs in which it lasted, and those at whose end it was still so.
    runs integer[], runs_ending_so integer[],
    -- Orders its latest lasting window among all runs.
    recency bigint,
    -- Like an object's `seen`: that very episode if it holds there, or else the last one in which it held.
    held bigint,
    -- Why it is no longer so, and whether it ever was not.
    objection varchar, changed boolean default false,
    -- It links a set to a thing; it links a thing's home to it.
    multivalued boolean default false, contains boolean default false,
    -- Its state in the ledger's file.
    was varchar
);
