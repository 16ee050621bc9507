// Package api is what the services send to their pages. tools/tsgen writes the TypeScript for it.
package api

// ProductsPath is where a service lists its products.
const ProductsPath = "/api/products"

// Product is something for sale.
type Product struct {
	Name    string `json:"name"`
	Cents   int    `json:"cents"`
	InStock int    `json:"inStock"`
}

// Catalogue is every product.
var Catalogue = []Product{{"Kettle", 2450, 3}, {"Teapot", 1800, 0}}
