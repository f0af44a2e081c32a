"""What every study is made of: a lab, the experiments that are run in it, and what they prove."""
