// Package uitest tests go-app components, and whole pages, in a real browser.
//
// A spec is an ordinary Go test in a file marked //go:build js. It runs as
// WebAssembly inside Chromium, beside the component, so it can look at Go values
// as well as at the page:
//
//	func TestSave(t *testing.T) {
//		form := &Form{}
//		page := uitest.Mount(t, form, styles)
//
//		page.Role("textbox", "Name").Type("Ada")
//		page.Button("Save").Click()
//
//		page.Role("status").ExpectText("Saved")
//		page.ExpectAccessible()
//	}
//
// One line, in a test file with no build constraint, makes plain go test run the
// package's specs after its other tests:
//
//	func TestMain(m *testing.M) { uitest.Main(m) }
//
// Elements are found in the browser's own accessibility tree, input is trusted,
// and every action and expectation waits for the page, so a spec needs no sleep.
// A console error or warning fails the test. A failed test prints the
// accessibility tree and saves a screenshot.
//
// [MountRoute] starts at one of an app's routes. A spec can read the package's
// testdata folder, and -v prints its console.log.
//
// [NewBrowser] gives a test on the host the same [Page], for end-to-end tests.
//
// # Patterns
//
// Names and texts are matched whole, with white space collapsed. A * stands for
// any run of characters: "Full access*".
//
// # Engines
//
// Specs run on the engine that app.RunWhenOnBrowser starts. With
// UITEST_ENGINE=live they run on that of package web/live, which renders at
// once and not at the next tick.
//
// # Environment
//
//	UITEST_ENGINE     stock or live; stock by default
//	UITEST_CHROMIUM   Chromium's path, if it is not on PATH
//	UITEST_FIREFOX    Firefox's path, likewise
//	UITEST_WEBKIT     WebKitWebDriver's path, likewise
//	UITEST_AXE        the path of axe-core's axe.min.js
//	UITEST_ARTIFACTS  the folder for screenshots of failures
//	UITEST_ENV        other variables that specs may read, with commas between
//	UITEST_HEADED     1 shows the browser, and allows Page.Pause
//	UITEST_TIMEOUT    how long a wait lasts before it fails; 30s by default
package uitest
