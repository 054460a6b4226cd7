// Package http stands in for net/http in a browser program that does not use it. It has
// the names that go-app's server side needs to compile. That side never runs in a
// browser, but the real package's initialisers alone would link most of TLS.
//
//nolint:revive // the names are net/http's, and so is their documentation
package http

import (
	"errors"
	"io"
	"net/url"
)

const (
	MethodGet                 = "GET"
	StatusOK                  = 200
	StatusNotModified         = 304
	StatusNotFound            = 404
	StatusInternalServerError = 500
)

type (
	Client  struct{}
	Dir     string
	Header  struct{}
	Handler interface {
		ServeHTTP(ResponseWriter, *Request)
	}
	ResponseWriter interface {
		io.Writer
		Header() Header
		WriteHeader(int)
	}
	Request struct {
		URL    *url.URL
		Header Header
		Host   string
		TLS    *struct{}
	}
	Response struct {
		StatusCode int
		Header     Header
		Body       io.ReadCloser
	}
)

var DefaultClient Client

func (Header) Get(string) string                             { return "" }
func (Header) Set(string, string)                            {}
func (Client) Do(*Request) (*Response, error)                { return nil, errors.ErrUnsupported }
func Get(string) (*Response, error)                          { return nil, errors.ErrUnsupported }
func NewRequest(string, string, io.Reader) (*Request, error) { return nil, errors.ErrUnsupported }
func FileServer(Dir) Handler                                 { return nil }
func NotFound(ResponseWriter, *Request)                      {}
