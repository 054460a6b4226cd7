// Package home keeps a confined agent's private HOME in step with the user's own.
//
// Settings go one way, in. Only two things ever come out: refreshed tokens
// ([Home.SyncLogins]) and one conversation ([Home.Carry]).
//
// Confined code controls the private HOME, so nothing there is trusted: no link
// leads out of it, no pipe is waited on, and every read is bounded.
package home
