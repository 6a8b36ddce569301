-- One row per line inside a script's `smem --add` commands. $titles are those of its sections, and $run_names those of
-- the ledger's runs. A comment gives an object's one episode if $dated, or else those of its facts. Takes $variables.
-- kind: table

with wmes as (
    select
        own.command, own.turn, own.facts,
        row_number() over (partition by own.turn order by link, attribute, children.turn, value) as line,
        -- Soar numbers the new variables of one clause in no fixed order, so each link opens a clause.
        if($variables and link and line > 1, '  ) (' || own.name || ' ^', '    ^')
        || attribute || ' ' || coalesce(children.name, '@' || lti, value) as text
    from script_facts
    inner join named_objects as own using (object)
    left join named_objects as children on script_facts.value = children.object
    left join lti_numbers on script_facts.value = lti_numbers.alias
)

select command, turn, -2 as line, comment_of(title) as text
from named_objects
inner join (select unnest($titles::struct(turn bigint, title varchar)[], recursive := true)) using (turn)
union all
select
    command, turn, -1 as line,
    comment_of(concat(
        case
            when steps != '' then path_text(steps)
            when steps is null then 'no path'
            when kind = 'context' then 'a context'
            else 'the top state'
        end,
        if($dated, ': episode ' || low_of(seen), concat(': episodes ', first_episode, ' to ', last_episode)),
        case
            when len($run_names::varchar[]) > 1 then ' of ' || ($run_names::varchar[])[if($dated, high_of(seen), run)]
        end,
        case when facts = 0 then ', empty, as ' || name end
    )) as text
from named_objects
union all
select command, turn, 0 as line, '(' || name as text from named_objects
where facts > 0
union all
select command, turn, line, text || if(line = facts, ')', '') as text from wmes;
