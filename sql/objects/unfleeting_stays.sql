-- As `told_apart`: one row per row of `homes` that is not fleeting.
-- kind: table

select * from homes
anti join fleeting_stays using (stay);
