-- What consolidation shares. A stay or a sighting is named by its first position and its node.

create macro top_stay() as pair(1, 0);

-- A hash that is the same in every release, since aliases and ledgers hold it.
create macro digest(text) as (md5_number(text) >> 64)::ubigint;

create macro is_operator(step) as step in ('operator', '|operator*|');

-- The attributes by which agents mostly name things: 2 for one that does nothing else, and 1 for one that may.
create macro naming_of(step) as
case
    when lower(step) in ('id', 'uid', 'uuid', 'guid', 'handle', 'serial') then 2
    when lower(step) in ('name', 'label', 'tag', 'code', 'number') then 1
    else 0
end;

-- A span touches at most two blocks of 2^scale positions, so a position finds its spans by equal blocks.
create macro scale_of(lo, hi) as ceil(log2(hi - lo + 1))::integer;
create macro blocks_of(lo, hi) as range(lo >> scale_of(lo, hi), (hi >> scale_of(lo, hi)) + 1);

-- Whether one of two paths, each like '.a.b', lies at or below the other.
create macro on_one_line(steps, other) as
starts_with(steps || '.', other || '.') or starts_with(other || '.', steps || '.');

-- One row per longest span in which the `amount`s of a subject's spans have one `total` other than 0.
-- A sum of hashes thus stands for a set that changes.
create macro summed(spans) as table (
    with given as materialized (
        select subject, lo, hi, amount::hugeint as amount from query_table(spans)
    ),

    -- Most subjects have one span, and need no sorting.
    several as materialized (
        select subject from given
        group by subject
        having count(*) > 1
    ),

    changes as (
        select subject, position, sum(change) as change
        from (
            select subject, unnest([lo, hi + 1]) as position, unnest([amount, -amount]) as change from given
            semi join several using (subject)
        )
        group by subject, position
        having sum(change) != 0
    )

    select subject, position as lo, lead(position) over in_time - 1 as hi, sum(change) over in_time as total
    from changes
    window in_time as (partition by subject order by position)
    qualify total != 0
    union all
    select subject, lo, hi, amount as total from given
    anti join several using (subject)
);

-- The title is there to be read; the identity makes the alias unique.
create macro alias_of(namespace, title, identity) as
concat_ws(
    '-',
    '@' || namespace,
    nullif(left(trim(regexp_replace(lower(title), '[^a-z0-9]+', '-', 'g'), '-'), 48), ''),
    printf('%016x', identity)
);

create macro is_numbered(object) as regexp_full_match(object, '@[0-9]+');

create macro date_attribute() as '|epmill-last-seen|';

-- Of a WME of the top state.
create macro is_architecture(attribute, value) as
attribute in ('|operator|', '|operator*|', '|superstate|', '|reward-link|')
or (attribute = '|type|' and value = '|state|');

-- Soar cannot read an infinity, a NaN, a subnormal float or a string that holds a NUL.
create macro is_spellable(text) as
case
    when text[1] in ('|', '@') then not contains(text, chr(0))
    else isfinite(text::double) and (text::double = 0 or abs(text::double) >= 2.2250738585072014e-308)
end;

create macro explanation(reason) as
case reason
    when 'superseded' then 'it was no longer so when its object was last seen'
    when 'architecture' then 'the architecture made it; see --architecture'
    when 'not reached' then 'no written link leads to its object'
    when 'relation ended' then 'it is part of a relation whose ends were later seen without it'
    when 'relation incomplete' then 'it is part of a relation of which some end is not written'
    when 'changes' then 'it was not always so; see --unchanging'
    when 'own LTI' then 'it would change which of the agent''s own LTIs a query finds'
    else reason
end;

-- A fact's value as a ledger has it: a link's object, or a symbol as Soar spells it.
create macro fact_value(link, object, string_value, integer_value, float_value) as
if(link, object, spelling(string_value, integer_value, float_value));

create macro steps_of(steps) as regexp_extract_all(steps, '(?s)\.(?:[^.|]+|\|(?:[^|\\]|\\.)*\|)');

-- Soar's command parser reads a comment's braces, pipes and quotes too, so none of an agent's may pass.
create macro comment_of(text) as
rtrim('# ' || regexp_replace(replace(text, '|', ''''), '[^\pL\pN _.,:*@<>''/+=-]', '?', 'g'));
