//! Names the shared library. Without a name, a program remembers the path that it was linked by, and
//! does not start from another folder.

fn main() {
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libgridbench_c.dylib");
    } else if target("FAMILY") == "unix" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libgridbench_c.so");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
