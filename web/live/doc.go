// Package live runs a go-app component so that what an input changes is drawn
// in that input's own frame.
//
// app.RunWhenOnBrowser waits for an 8.3 ms tick before it renders, which is
// enough to miss the frame. The suite's components work under either.
//
// [Storage] keeps such a program's settings, in memory if the browser will not.
package live
