"""The study of what a site offers to programs: which of it is worth a tool, and what its inputs do."""
