// Package smalldisk gives a test a real file system that it can fill.
package smalldisk
