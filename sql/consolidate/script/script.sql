-- One row per line of an smem script, in order. $heading and the $contents, which may hold an agent's text, open it.
-- The $preamble, if not null, follows in a script that has commands. $portable asks for the quoting that JSoar reads.
-- kind: table

with commands as (
    select distinct command from named_objects
    where facts > 0
),

lines as (
    select -4 as command, 0 as turn, 0 as line, $heading as text
    union all
    select
        -3 as command, generate_subscripts($contents::varchar[], 1) as turn, 0 as line,
        comment_of(unnest($contents::varchar[])) as text
    union all
    select -2 as command, 0 as turn, 0 as line, $preamble::varchar as text
    where
        $preamble::varchar is not null
        and (exists (select 1 from commands) or exists (select 1 from script_removals))
    union all
    select -1 as command, turn, 0 as line, text from script_removals
    union all
    select command, 0 as turn, 0 as line, if($portable, 'smem --add "', 'smem --add {') as text from commands
    union all
    select
        command, turn, line,
        if($portable, replace(replace(replace(text, '\', '\\'), '"', '\"'), chr(13), '\r'), text) as text
    from script_clauses
    union all
    select command, 9223372036854775807 as turn, 0 as line, if($portable, '"', '}') as text from commands
)

select text from lines
order by command, turn, line;
