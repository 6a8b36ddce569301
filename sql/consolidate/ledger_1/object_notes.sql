-- One row per thing that the file knows of an object. Its column `clues` has them.
-- kind: table

select unnest(ledger_file.clues, recursive := true) from ledger_file;
