// Package proxy is a confined process's one way to a network: an HTTP proxy that
// decides on each destination before it looks up its name.
package proxy
