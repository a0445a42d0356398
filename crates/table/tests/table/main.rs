mod evening;
mod improvising;
mod offers;
mod rights;
mod secrets;
mod sitting;
