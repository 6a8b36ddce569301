-- One row per line inside a script's `smem --add` commands. $titles are those of its sections, and $run_names those of
-- the ledger's runs. Takes $variables.
-- kind: table

with wmes as (
    select
        own.command, own.turn, own.facts,
        row_number() over (partition by own.turn order by link, attribute, children.turn, value) as line,
        -- Soar numbers the new variables of one clause in no fixed order, so each link opens a clause.
        if($variables and link and line > 1, '  ) (' || own.name || ' ^', '    ^')
        || attribute || ' ' || coalesce(children.name, '@' || lti, value) as text
    from script_facts
    inner join script_objects as own using (object)
    left join script_objects as children on script_facts.value = children.object
    left join lti_numbers on script_facts.value = lti_numbers.alias
)

select min(command) as command, min(turn) as turn, -2 as line, comment_of(($titles::varchar[])[section]) as text
from script_objects
where section is not null
group by section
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
        ': episodes ', first_episode, ' to ', last_episode,
        case when len($run_names::varchar[]) > 1 then ' of ' || ($run_names::varchar[])[run] end,
        case when facts = 0 then ', empty, as ' || name end
    )) as text
from script_objects
union all
select command, turn, 0 as line, '(' || name as text from script_objects
where facts > 0
union all
select command, turn, line, text || if(line = facts, ')', '') as text from wmes;
