//! `passlight prices`.

use clap::Subcommand;
use passlight_service::{PriceRow, Service};
use passlight_trace::Price;

use crate::failure::Failure;
use crate::printing::terminal;

#[derive(Subcommand)]
pub enum PricesAction {
    /// Set a price, in US dollars for a million tokens
    Set {
        /// A provider such as groq, or a server's host or URL
        server: String,
        /// The model's name, or * for all of the server's
        model: String,
        #[arg(long, value_name = "DOLLARS")]
        input: f64,
        /// [default: the same as --input]
        #[arg(long, value_name = "DOLLARS")]
        cached_input: Option<f64>,
        #[arg(long, value_name = "DOLLARS")]
        output: f64,
    },
    /// Remove a price that you have set
    Remove { server: String, model: String },
}

pub fn carry_out(service: &Service, action: Option<PricesAction>) -> Result<(), Failure> {
    match action {
        Some(PricesAction::Set { server, model, input, cached_input, output }) => {
            let price = Price { input, cached_input, output, date: None };
            service.models.edit_price(&server, &model, Some(price))?;
            terminal::say("The price is saved. It applies to runs from now on.");
        }
        Some(PricesAction::Remove { server, model }) => {
            service.models.edit_price(&server, &model, None)?;
            terminal::say("The price is removed.");
        }
        None => {
            let rows = service.models.prices()?.rows();
            say!(
                "{:<30}{:>8}{:>8}{:>8}  as of",
                "US dollars a million tokens",
                "input",
                "cached",
                "output"
            );
            for of_server in rows.chunk_by(|one, next| one.server == next.server) {
                terminal::say(&of_server[0].server);
                of_server.iter().for_each(print_row);
            }
        }
    }
    Ok(())
}

fn print_row(PriceRow { model, price, edited, .. }: &PriceRow) {
    let Price { input, cached_input, output, date } = price;
    let (cached, date) = (cached_input.unwrap_or(*input), date.as_deref().unwrap_or("no date"));
    let whose = if *edited { ", yours" } else { "" };
    say!("  {model:<28}{input:>8}{cached:>8}{output:>8}  {date}{whose}");
}
