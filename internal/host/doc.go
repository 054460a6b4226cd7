// Package host holds the projects and their sessions: each one's preset,
// transcript and agent.
//
// A change is stored first, then applied in memory, then signalled to the tabs.
// One that takes access away is applied first, so that it never waits for the disk.
//
// There are two locks, and a method's name says which one its caller must hold:
//
//	…HoldingDisk   Host.disk, held for the whole of a stored change, sync included
//	…Locked        Host.mu, held only while memory is touched
//
// Take disk first. A method with neither suffix is called with neither.
package host

//go:generate go run github.com/interlock/interlock/locales/generate
