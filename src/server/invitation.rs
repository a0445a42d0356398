//! The link that lets another device join, and its QR code.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};

use qrcode::QrCode;
use qrcode::render::svg;
use qrcode::render::unicode::Dense1x2;
use subtle::ConstantTimeEq;

/// 128 bits from the system's generator, in hexadecimal. It has no `==`, which would stop at the first wrong digit.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// # Panics
    /// If the system has no generator, as the standard library's maps do.
    pub fn fresh() -> Self {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the system has a random generator");
        Self(format!("{:032x}", u128::from_ne_bytes(bytes)))
    }

    /// One that was made earlier, if the text could be one.
    pub fn written_as(text: &str) -> Option<Self> {
        (text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| Self(text.to_owned()))
    }

    pub fn is(&self, offered: &str) -> bool {
        self.0.as_bytes().ct_eq(offered.as_bytes()).into()
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

/// For one that was stored.
impl From<String> for Secret {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invitation {
    pub link: String,
    /// If this machine is on no network, the link works only on the machine itself.
    pub is_reachable: bool,
}

impl Invitation {
    pub(super) fn new(port: u16, token: &Secret) -> Self {
        let address = lan_address();
        let link = format!("http://{}:{port}/join?token={}", address.unwrap_or(Ipv4Addr::LOCALHOST), token.reveal());
        Self { link, is_reachable: address.is_some() }
    }

    /// The QR code in block characters, which stand for its light squares.
    pub fn qr_text(&self) -> String {
        self.code().render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
    }

    /// The QR code as an `svg` element.
    pub(super) fn qr_svg(&self) -> String {
        let mut document = self.code().render::<svg::Color<'_>>().build();
        document.split_off(document.find("<svg").unwrap_or_default())
    }

    fn code(&self) -> QrCode {
        QrCode::new(&self.link).expect("a link of under 100 bytes fits a QR code")
    }
}

/// This machine's address on the network that phones are likeliest to share.
fn lan_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    likeliest(interfaces.iter().filter(|interface| interface.is_oper_up() && !interface.is_p2p()).map(|it| it.ip()))
}

/// Homes mostly use 192.168/16 and offices 10/8, while 172.16/12 is often a bridge to containers.
fn likeliest(addresses: impl Iterator<Item = IpAddr>) -> Option<Ipv4Addr> {
    let usable = addresses.filter_map(|address| match address {
        IpAddr::V4(address) if !address.is_loopback() => Some(address),
        _ => None,
    });
    usable.min_by_key(|address| {
        (!address.is_private(), address.is_link_local(), address.octets()[0] == 172, address.octets()[0] == 10)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_network_is_preferred_to_a_bridge_and_loopback_is_never_offered() {
        let best = |addresses: &str| likeliest(addresses.split(' ').map(|it| it.parse().unwrap()));

        assert_eq!(best("127.0.0.1 172.17.0.1 10.0.0.4 192.168.1.20"), Some([192, 168, 1, 20].into()));
        assert_eq!(best("169.254.3.3 172.17.0.1 10.0.0.4"), Some([10, 0, 0, 4].into()));
        assert_eq!(best("127.0.0.1 ::1"), None);
    }
}
