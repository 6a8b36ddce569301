-- One row per stay, with the path through its homes as `steps`, like '.a.b'. Whole paths would make the script of a
-- long list quadratic, so past a trunk of 200 characters `**` stands for all further steps but the last.
-- kind: table

with recursive walk (stay, trunk, steps) as (
    select top_stay(), '', ''
    union all
    select
        homes.stay,
        if(length(trunk) < 200, trunk || '.' || step, trunk),
        trunk || if(length(trunk) < 200, '.', '.**.') || step
    from walk
    inner join homes on walk.stay = homes.parent
)

select stay, steps from walk;
