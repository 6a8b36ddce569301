-- One row per LTI of JSoar. It has only a name there, so it takes the number of its node.
-- kind: table

select node as lti, node, name, promoted from raw_ltis;
