mod evening;
mod growth;
mod improvising;
mod magic;
mod offers;
mod rights;
mod secrets;
mod sitting;
