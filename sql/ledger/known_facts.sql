-- One row per fact of the ledger that was given: every one that has qualified. Symbols are as Soar spells them.
-- kind: appended

create table known_facts (
    object varchar, node integer, attribute varchar, value varchar, link boolean,
    windows bigint, longest integer, support bigint,
    -- The latest run that held it, and when.
    run integer, first_episode integer, last_episode integer,
    -- The runs in which it qualified, and those at whose end it was still so.
    runs integer[], runs_ending_so integer[],
    -- Orders its latest qualifying window among all runs.
    recency bigint,
    -- Why it is no longer so, and whether it ever was not.
    objection varchar, changed boolean default false,
    -- Its attribute has had two values at once; it is a link that contains its child.
    multivalued boolean default false, contains boolean default false,
    -- Its state in that ledger.
    was varchar
);
