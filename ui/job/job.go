package job

// Task is work that takes time. It calls done with the result, on the goroutine
// that started it.
type Task func(done func(error))

// Job is idle in its zero value.
type Job struct {
	stamp int
	busy  bool
	err   error
}

// Busy reports whether a task has started and not yet finished.
func (j *Job) Busy() bool { return j.busy }

// Err returns the last task's error.
func (j *Job) Err() error { return j.err }

// Run starts a task, in place of any other. Its first result goes to then, which
// may be nil, unless Run or Reset has been called since.
func (j *Job) Run(task Task, then func(error)) {
	j.Reset()
	j.busy = true
	stamp := j.stamp
	task(func(err error) {
		if stamp != j.stamp || !j.busy {
			return
		}
		j.busy, j.err = false, err
		if then != nil {
			then(err)
		}
	})
}

// Reset forgets the running task and the last error.
func (j *Job) Reset() { *j = Job{stamp: j.stamp + 1} }
