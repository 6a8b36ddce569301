-- One row per keep rule and span of positions that it keeps. The last episode always stays, and each rule that was
-- given adds its rows.
-- kind: loop state

select 'the last episode' as rule, max(hi) as lo, max(hi) as hi from spans;
