//go:build !js

package interlock

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"
)

// flow records what is put into each variable, field and parameter of a package.
// It ignores the order of statements, and takes a slice or map for its elements.
type flow struct {
	fset  *token.FileSet
	files []*ast.File
	info  *types.Info

	sources map[types.Object][]source
	params  map[types.Object]param
	funcs   map[types.Object]*function
	// symbols are the variables whose value is their own name.
	symbols map[types.Object]bool
	// tracing holds what is being followed, to cut cycles.
	tracing map[source]bool
}

// source is an expression, or one part of it: a call's nth result, or a map's keys.
type source struct {
	expr ast.Expr
	nth  int
	keys bool
}

type function struct {
	body      *ast.BlockStmt
	signature *types.Signature
	calls     []*ast.CallExpr
}

type param struct {
	of    *function
	index int
}

func (p param) variadic() bool {
	return p.of.signature.Variadic() && p.index == p.of.signature.Params().Len()-1
}

func newFlow(fset *token.FileSet, files []*ast.File, info *types.Info) *flow {
	f := &flow{
		fset: fset, files: files, info: info,
		sources: map[types.Object][]source{}, params: map[types.Object]param{}, funcs: map[types.Object]*function{},
		symbols: map[types.Object]bool{}, tracing: map[source]bool{},
	}
	for node := range f.nodes() {
		f.record(node)
	}
	for node := range f.nodes() {
		if call, ok := node.(*ast.CallExpr); ok {
			if callee := f.funcs[f.object(call.Fun)]; callee != nil {
				callee.calls = append(callee.calls, call)
			}
		}
	}
	return f
}

func (f *flow) nodes() iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for _, file := range f.files {
			for node := range ast.Preorder(file) {
				if !yield(node) {
					return
				}
			}
		}
	}
}

func (f *flow) record(node ast.Node) {
	switch n := node.(type) {
	case *ast.FuncDecl:
		f.declare(f.object(n.Name), f.info.TypeOf(n.Name), n.Body)
	case *ast.AssignStmt:
		for i, to := range n.Lhs {
			if n.Tok == token.ADD_ASSIGN {
				f.put(f.object(to), source{expr: &ast.BinaryExpr{X: to, Op: token.ADD, Y: n.Rhs[0]}})
			} else {
				f.put(f.object(to), nth(n.Rhs, i))
			}
		}
	case *ast.ValueSpec:
		for i, to := range n.Names {
			if len(n.Values) > 0 {
				f.put(f.object(to), nth(n.Values, i))
			}
		}
	case *ast.RangeStmt:
		f.put(f.object(n.Key), source{expr: n.X, keys: true})
		f.put(f.object(n.Value), source{expr: n.X})
	case *ast.CompositeLit:
		for i, element := range n.Elts {
			if fields := f.fields(n); fields == nil {
				return
			} else if pair, ok := element.(*ast.KeyValueExpr); ok {
				f.put(f.object(pair.Key), source{expr: pair.Value})
			} else {
				f.put(fields.Field(i).Origin(), source{expr: element})
			}
		}
	}
}

// fields returns nil unless literal makes a struct.
func (f *flow) fields(literal *ast.CompositeLit) *types.Struct {
	t := f.info.TypeOf(literal)
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil {
		return nil
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// nth returns one value of an assignment or a return statement.
func nth(values []ast.Expr, i int) source {
	if len(values) == 1 {
		return source{expr: values[0], nth: i}
	}
	return source{expr: values[i]}
}

func (f *flow) put(to types.Object, from source) {
	if literal, ok := from.expr.(*ast.FuncLit); ok {
		f.declare(to, f.info.TypeOf(literal), literal.Body)
	} else if to != nil {
		f.sources[to] = append(f.sources[to], from)
	}
}

func (f *flow) declare(name types.Object, t types.Type, body *ast.BlockStmt) {
	signature, ok := t.(*types.Signature)
	if !ok || name == nil || body == nil {
		return
	}
	f.funcs[name] = &function{body: body, signature: signature}
	for i := range signature.Params().Len() {
		f.params[signature.Params().At(i)] = param{f.funcs[name], i}
	}
}

// object returns the variable, field or function that e names, or nil.
func (f *flow) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return f.object(e.Sel)
	case *ast.IndexExpr:
		return f.object(e.X)
	case *ast.Ident:
		switch object := f.info.ObjectOf(e).(type) {
		case *types.Var:
			return object.Origin()
		case *types.Func:
			return object.Origin()
		}
	}
	return nil
}

// entries yields a literal's elements, each with its key or nil.
func entries(literal *ast.CompositeLit) iter.Seq2[ast.Expr, ast.Expr] {
	return func(yield func(key, value ast.Expr) bool) {
		for _, element := range literal.Elts {
			var key ast.Expr
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				key, element = pair.Key, pair.Value
			}
			if !yield(key, element) {
				return
			}
		}
	}
}

// text returns a string constant's value, or else unknown.
func (f *flow) text(e ast.Expr) string {
	if v := f.info.Types[e].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v)
	}
	return unknown
}

// results returns what a function can give as its ith result.
func (fn *function) results(i int) (sources []source) {
	ast.Inspect(fn.body, func(node ast.Node) bool {
		if statement, ok := node.(*ast.ReturnStmt); ok && len(statement.Results) > 0 {
			sources = append(sources, nth(statement.Results, i))
		}
		_, nested := node.(*ast.FuncLit)
		return !nested
	})
	return sources
}
