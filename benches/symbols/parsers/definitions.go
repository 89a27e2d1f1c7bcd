// Reads file names, and prints each file's definitions as a line of JSON.
package main

import (
	"bufio"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

func receiver(function *ast.FuncDecl) (name string) {
	ast.Inspect(function.Recv.List[0].Type, func(node ast.Node) bool {
		if identifier, ok := node.(*ast.Ident); ok && name == "" {
			name = identifier.Name
		}
		return true
	})
	return name
}

func definitions(files *token.FileSet, root ast.Node, prefix string) [][]any {
	found := [][]any{}
	add := func(name string, first, node ast.Node) {
		start, end := files.PositionFor(first.Pos(), false), files.PositionFor(node.End()-1, false)
		found = append(found, []any{prefix + name, start.Line, start.Column - 1, end.Line})
		found = append(found, definitions(files, node, prefix+name+".")...)
	}
	ast.Inspect(root, func(node ast.Node) bool {
		if node == root {
			return true
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv.NumFields() > 0 {
				name = receiver(node) + "." + name
			}
			add(name, node, node)
			return false
		case *ast.GenDecl:
			if node.Tok != token.TYPE {
				return true
			}
			for _, spec := range node.Specs {
				var first ast.Node = node
				if node.Lparen.IsValid() {
					first = spec
				}
				add(spec.(*ast.TypeSpec).Name.Name, first, spec)
			}
			return false
		}
		return true
	})
	return found
}

// The constants and variables of the package, and the members of the types that are declared.
func values(files *token.FileSet, file *ast.File) (found [][]any) {
	add := func(names []*ast.Ident) {
		for _, name := range names {
			if line := files.PositionFor(name.Pos(), false).Line; name.Name != "_" {
				found = append(found, []any{name.Name, line, 0, line, true})
			}
		}
	}
	members := func(node ast.Node) bool {
		if list, ok := node.(*ast.FieldList); ok {
			for _, field := range list.List {
				add(field.Names)
			}
		}
		_, isSignature := node.(*ast.FuncType)
		return !isSignature
	}
	for _, declaration := range file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok {
					add(value.Names)
					if value.Type != nil {
						ast.Inspect(value.Type, members)
					}
				}
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		if spec, ok := node.(*ast.TypeSpec); ok {
			ast.Inspect(spec.Type, members)
		}
		return true
	})
	return found
}

func main() {
	output := json.NewEncoder(os.Stdout)
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		files := token.NewFileSet()
		if file, err := parser.ParseFile(files, paths.Text(), nil, parser.SkipObjectResolution); err != nil {
			output.Encode(nil)
		} else {
			output.Encode(append(definitions(files, file, ""), values(files, file)...))
		}
	}
}
