// Package gatetest holds an action, or a picker of presets, to the gate's
// contract: the request is sent only when, in one opening of the dialog, a person
// ticked the box and then confirmed, for the thing that the dialog was opened for.
// It is sent once.
//
// Call [RunAction] or [Run] from a spec (see package uitest). Each tries every way
// out, the rest of the opening gesture, a tampered DOM, a failing backend, and each
// reason to revoke an open dialog, and checks focus, scrolling, small screens, leaks
// and axe-core's rules. For a Timed picker, Run also checks that the duration which
// is sent is the one that was acknowledged.
package gatetest
