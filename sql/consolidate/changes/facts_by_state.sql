-- One row per state, reason and change, with how many facts have them.
-- kind: table

select state, reason, change, count(*) as facts from ledger
group by all
order by all;
