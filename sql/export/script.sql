-- Writes an smem script to $file: all that is to be held if $complete, or else the change. $variables asks for
-- variables that start with $letter in place of aliases, and $portable for the quoting that JSoar reads.
-- Takes $heading, $run_names, and a $preamble, or null, for a script that has commands.

create or replace temp table added as
select * from ledger
where change = 'add' or ($complete and state = 'written');

-- One row per object to describe, in the script's order.
create or replace temp table listed as
with parents as (
    select distinct object as name from ledger
    where state = 'written'
),

childless as (
    select value as object, run, first_episode, last_episode, false as has_clause from added
    anti join parents on added.value = parents.name
    where link
),

mentions as (
    select object, run, first_episode, last_episode, true as has_clause from added
    union all
    select * from childless
),

extents as (
    select
        object,
        max(run) as run,
        low_of(min(pair(-run, first_episode))) as first_episode,
        low_of(max(pair(run, last_episode))) as last_episode,
        bool_or(has_clause) as has_clause
    from mentions
    group by object
),

ordered as (
    select *, row_number() over (order by steps, run, first_episode, object) as place
    from extents
    inner join objects using (object)
)

select
    *,
    case when $variables then '<' || $letter || place || '>' else in_script(object) end as name,
    replace(path_text(steps), '|', '''') as shown_path,
    -- A variable lasts for one command. Aliases can be spread over many, which Soar loads in less memory.
    case when $variables then 0 else (place - 1) // 1000 end as command
from ordered;

copy (
    with wmes as (
        select
            listed.command, listed.place,
            row_number() over (partition by added.object order by link, attribute, children.place, value) as line,
            count(*) over (partition by added.object) as lines,
            -- Soar numbers the new variables of one clause in no fixed order, so each link opens a clause.
            case when $variables and link and line > 1 then '  ) (' || listed.name || ' ^' else '    ^' end
            || attribute || ' ' || coalesce(children.name, in_script(value)) as text
        from added
        inner join listed using (object)
        left join listed as children on added.value = children.object
    ),

    -- Soar's command parser reads a comment's braces, pipes and quotes too, so none of an agent's may pass.
    comments as (
        select
            command, place, -1 as line,
            '# ' || regexp_replace(
                concat(
                    case when steps = '' then 'the top state' else coalesce(shown_path, 'no path') end,
                    ': episodes ', first_episode, ' to ', last_episode,
                    case when len($run_names::varchar[]) > 1 then ' of ' || ($run_names::varchar[])[run] end,
                    case when not has_clause then ', empty, as ' || name end
                ),
                '[^\pL\pN _.,:*@<>''/+=-]', '?', 'g'
            ) as text
        from listed
    ),

    clauses as (
        select * from comments
        union all
        select command, place, 0 as line, '(' || name as text from listed
        where has_clause
        union all
        select command, place, line, text || case when line = lines then ')' else '' end as text from wmes
    ),

    commands as (
        select distinct command from listed
        where has_clause
    ),

    -- smem --remove fails, and stops the whole script, on what is not there. Adding it first makes sure
    -- that it is, so the script can be sourced twice.
    removals as (
        select
            -1 as command, row_number() over (order by steps, object, attribute, value) as place, 0 as line,
            printf(
                e'# retracted: %s\nsmem --add {(%s ^%s %s)}\nsmem --remove {(%s ^%s %s)}',
                reason, in_script(object), attribute, in_script(value), in_script(object), attribute, in_script(value)
            ) as text
        from ledger
        where change = 'remove' and not $complete
    ),

    script as (
        select -2 as command, 0 as place, 0 as line, $heading as text
        union all
        select -2 as command, 1 as place, 0 as line, $preamble::varchar as text
        where $preamble::varchar is not null and (exists (select 1 from commands) or exists (select 1 from removals))
        union all
        select * from removals
        union all
        select command, 0 as place, 0 as line, case when $portable then 'smem --add "' else 'smem --add {' end as text
        from commands
        union all
        select
            command, place, line,
            case
                when $portable then replace(replace(replace(text, '\', '\\'), '"', '\"'), chr(13), '\r') else text
            end as text
        from clauses
        union all
        select command, 9223372036854775807 as place, 0 as line, case when $portable then '"' else '}' end as text
        from commands
    )

    select text from script
    order by command, place, line
) to $file (format csv, header false, quote '', escape '', compression none); -- noqa: PRS
