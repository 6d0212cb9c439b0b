//! Prepares the pages that the binary embeds.

fn main() {
    // A file that is added to the playground calls for a new build.
    println!("cargo::rerun-if-changed=web");
    #[cfg(feature = "server")]
    unpack_swagger_ui().expect("Swagger UI is unpacked from its crate");
}

/// Writes the two files of Swagger UI that the docs page loads to `OUT_DIR`.
#[cfg(feature = "server")]
fn unpack_swagger_ui() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    let archive = rawzip::ZipArchive::from_slice(utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED)?;
    for entry in archive.entries() {
        let entry = entry?;
        for name in ["swagger-ui-bundle.js", "swagger-ui.css"] {
            if entry.file_path().as_ref().ends_with(format!("/dist/{name}").as_bytes()) {
                let packed = archive.get_entry(entry.wayfinder())?;
                let contents = miniz_oxide::inflate::decompress_to_vec(packed.data());
                std::fs::write(folder.join(name), contents.map_err(|error| error.to_string())?)?;
            }
        }
    }
    Ok(())
}
