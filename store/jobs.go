package store

import "usher/store/jobs"

// Jobs returns a runner of background work on this database.
func (s *Store) Jobs(work ...jobs.Job) (*jobs.Runner, error) { return jobs.New(s.db.DB, work...) }
