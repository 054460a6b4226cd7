// Package job tracks one piece of slow work at a time, and drops late results.
//
// A controller keeps a [Job] and is handed each [Task], so it starts no goroutine
// and needs no lock. In a component, dom.Background makes a Task of a function
// that blocks. In a test, a Task can keep done, to answer late or out of order.
//
// It imports nothing.
package job
