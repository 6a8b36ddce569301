-- One row per chosen window of a fact that the script does not hold.
-- kind: view

select wme, lo from explanations
where state != 'written';
