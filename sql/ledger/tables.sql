-- The ledger as consolidation works on it, empty. It outlives any one run, so it holds symbols as Soar
-- spells them, and objects by name.

create table objects (object varchar, steps varchar);

-- One row per fact that has qualified. `recency` orders its latest qualifying window among all runs,
-- `holds` is for --at, and `was` is its state in the ledger that was given.
create table evidence (
    object varchar, node integer, attribute varchar, value varchar, link boolean,
    windows bigint, longest integer, support bigint, run integer, first_episode integer, last_episode integer,
    runs integer[], recency bigint, holds boolean, was varchar
);

-- What it takes to know an object again; docs/consolidation.md lists the kinds.
create table clues (
    object varchar, kind varchar, attribute varchar, value varchar,
    run integer, node integer, first_episode integer, last_episode integer
);

-- What --smem holds, under each name that an LTI has there.
create table smem_ltis (name varchar, lti bigint);
create table smem_facts (object varchar, attribute varchar, value varchar);

-- For an engine without aliases, the numbers that scripts write in their place.
create table lti_numbers (alias varchar, lti bigint);

create macro in_script(term) as
coalesce((
    select '@' || lti from main.lti_numbers
    where alias = term
), term);

create macro is_operator(step) as step in ('operator', '|operator*|');

create macro is_architecture(attribute, value) as
attribute in ('|operator|', '|operator*|', '|superstate|', '|reward-link|')
or (attribute = '|type|' and value = '|state|');

-- Soar cannot read an infinity, a NaN, a subnormal float or a string that holds a NUL.
create macro is_spellable(text) as
case
    when text[1] in ('|', '@') then not contains(text, chr(0))
    else isfinite(text::double) and (text::double = 0 or abs(text::double) >= 2.2250738585072014e-308)
end;

-- The last step of the path is there to be read; the hash makes the alias unique.
create macro alias_of(namespace, steps, description) as
concat_ws(
    '-',
    '@' || namespace,
    nullif(left(trim(regexp_replace(lower(split_part(steps, '.', -1)), '[^a-z0-9]+', '-', 'g'), '-'), 24), ''),
    left(md5(description), 12)
);

create macro explanation(reason) as
case reason
    when 'superseded' then 'a later value of the attribute qualified'
    when 'architecture' then 'the architecture made it; see --architecture'
    when 'not reached' then 'no written link leads to its object'
    else reason
end;
