// Package control puts one gateway between a program's operations and the
// callers that it does not trust.
//
// [Define] describes an operation once: its id, description, typed arguments
// and risk. The only way to run it is [Gateway.Invoke], which takes a plugin's
// call through six steps:
//
//  1. The plugin has a grant.
//  2. The operation exists, and its arguments are valid.
//  3. A dangerous call says confirm: true. Any other call runs now.
//  4. There is a [Consent] service, and someone for it to ask.
//  5. That person allows the call, once.
//  6. The grant still stands and the caller still waits.
//
// [MCP] passes steps 2 and 3, and [User] step 2. Calls are recorded by an
// [Auditor].
package control

//go:generate go run github.com/interlock/interlock/locales/generate
