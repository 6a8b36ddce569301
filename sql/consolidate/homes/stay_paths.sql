-- One row per stay, with the path through its homes as `steps`, like '.a.b'. Whole paths would make the script of a
-- long list quadratic, so past a trunk of 200 characters `**` stands for all further steps but the last.
-- kind: table

with recursive walk (stay, trunk, last_step) as (
    select top_stay(), '', null::varchar
    union all
    select homes.stay, if(length(trunk) < 200, concat(trunk, '.', step), trunk), if(length(trunk) < 200, null, step)
    from walk
    inner join homes on walk.stay = homes.parent
)

select stay, if(last_step is null, trunk, concat(trunk, '.**.', last_step)) as steps from walk;
