//! Choosing a representation.

use actix_web::HttpRequest;
use actix_web::http::header::{Accept, Header, Quality};
use serde::Deserialize;

use crate::formats::text::one_of;
use crate::table::{Code, Game, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, strum::Display, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Format {
    Ascii,
    Json,
    Svg,
    Xml,
}

impl Format {
    pub(crate) fn content_type(self) -> &'static str {
        match self {
            Self::Ascii => "text/plain; charset=utf-8",
            Self::Json => "application/json",
            Self::Svg => "image/svg+xml",
            Self::Xml => "application/xml; charset=utf-8",
        }
    }

    /// The format that `?format=` names, or else the one that `Accept` likes best. For `*/*` that is the first.
    pub(crate) fn choose(
        request: &HttpRequest,
        named: Option<Self>,
        game: &Game,
        of_route: &[Self],
    ) -> Result<Self, Problem> {
        let offered: Vec<_> = of_route
            .iter()
            .copied()
            .filter(|&format| format != Self::Xml || game.notation().is_ok())
            .collect();
        let chosen = match (named, Accept::parse(request)) {
            (Some(named), _) => offered.contains(&named).then_some(named),
            (None, Ok(mut accepted)) if !accepted.is_empty() => {
                accepted.retain(|range| range.quality > Quality::ZERO);
                accepted.ranked().iter().find_map(|range| {
                    offered.iter().copied().find(|format| format.is_within(range.essence_str()))
                })
            }
            (None, _) => offered.first().copied(),
        };
        chosen.ok_or_else(|| {
            let formats = one_of(offered.iter().map(Self::to_string));
            Code::FormatNotAvailable
                .because(format!("for {}, this exists only as {formats}", game.about().kind))
        })
    }

    fn is_within(self, range: &str) -> bool {
        range == "*/*"
            || self.content_type().starts_with(range.trim_end_matches('*'))
            || (self, range) == (Self::Xml, "text/xml")
    }
}
