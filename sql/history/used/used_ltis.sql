-- One row per named LTI that a WME still links to.
-- kind: table

select * from ltis
where node in (
    select child from used_wmes
    where wme < 0
);
