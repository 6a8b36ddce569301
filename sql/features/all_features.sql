-- As `asked`: one row per examined kind, for all that lies below it.
-- kind: table

select distinct kind, '' as steps from examined;
