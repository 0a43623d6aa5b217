//! A route's one declaration, from which it is both served and described.

use std::rc::Rc;
use std::time::Duration;

use actix_web::http::Method;
use actix_web::web::{self, Data, Payload, ServiceConfig};
use actix_web::{Handler, HttpRequest};
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use tokio::time::{Instant, timeout_at};

use super::door::Door;
use super::extract::{Extract, Incoming, refuse_query};
use super::openapi::Operation;
use super::reply::Reply;
use crate::table::{Advice, Code};

/// Every request is answered within this, whatever it queues for.
const DEADLINE: Duration = Duration::from_secs(8);

/// The path of a route as it is declared, for logs and metrics.
pub(super) struct RoutePattern(pub(super) &'static str);

type Answer = LocalBoxFuture<'static, Reply>;

pub(super) struct Route {
    methods: Vec<Method>,
    path: &'static str,
    handler: Rc<dyn Fn(Incoming, Instant) -> Answer>,
    time: Duration,
    /// What the handler's name and arguments tell.
    outline: (&'static str, fn(&mut Operation)),
    about: Option<Box<dyn Fn(Operation) -> Operation>>,
}

impl Route {
    /// The handler's arguments are extracted in their order, which is thus the order of the checks.
    pub(super) fn new<A: Extract, H: Handler<A, Output = Reply>>(
        method: Method,
        path: &'static str,
        handler: H,
    ) -> Self {
        let refuses_query = path.starts_with("/v1/") && !A::READS_QUERY;
        let handler = Rc::new(move |mut incoming: Incoming, deadline: Instant| {
            let handler = handler.clone();
            let answer = async move {
                let arguments = A::extract(&mut incoming).await?;
                refuses_query.then(|| refuse_query(&incoming.request)).transpose()?;
                let too_long = |_| {
                    Code::Unavailable
                        .because("the server could not answer in time; try again")
                        .with_advice(Advice::RepeatSafely)
                };
                let response = timeout_at(deadline + incoming.sending, handler.call(arguments))
                    .await
                    .map_err(too_long)??;
                Ok(incoming.door.unsent.bound(response))
            };
            answer.boxed_local()
        });
        let name = std::any::type_name::<H>().rsplit("::").next().unwrap_or_default();
        Self {
            methods: vec![method],
            path,
            handler,
            time: DEADLINE,
            outline: (name, A::describe),
            about: None,
        }
    }

    /// Also for HEAD.
    pub(super) fn get<A: Extract>(path: &'static str, handler: impl Handler<A, Output = Reply>) -> Self {
        Self { methods: vec![Method::GET, Method::HEAD], ..Self::new(Method::GET, path, handler) }
    }

    pub(super) fn post<A: Extract>(path: &'static str, handler: impl Handler<A, Output = Reply>) -> Self {
        Self::new(Method::POST, path, handler)
    }

    /// For a route that may wait, think or work for so long besides.
    pub(super) fn taking(self, time: Duration) -> Self {
        Self { time: DEADLINE + time, ..self }
    }

    /// Puts the route into the OpenAPI document. `rest` adds what its handler's arguments do not tell.
    pub(super) fn described(
        self,
        about: &'static str,
        rest: impl Fn(Operation) -> Operation + 'static,
    ) -> Self {
        Self { about: Some(Box::new(move |operation| rest(operation.about(about)))), ..self }
    }

    pub(super) fn operation(&self) -> Option<Operation> {
        let (name, describe) = self.outline;
        let mut operation = Operation::new(self.methods.first()?.clone(), self.path, name);
        describe(&mut operation);
        Some(self.about.as_ref()?(operation))
    }
}

pub(super) fn register(service: &mut ServiceConfig, door: &Data<Door>, mut routes: Vec<Route>) {
    // Paths are tried in this order: the busiest, and those that a pattern would take for its own.
    routes.sort_by_key(|route| {
        (!route.path.ends_with("/moves"), route.path.contains('{'), route.path, route.methods.len() == 1)
    });
    for same_path in routes.chunk_by(|one, other| one.path == other.path) {
        let path = same_path[0].path;
        let mut resource = web::resource(path.replace("{file}", "{file:.+}")).app_data(RoutePattern(path));
        for (route, method) in same_path.iter().flat_map(|route| std::iter::repeat(route).zip(&route.methods))
        {
            let (door, handler, time) = (door.clone(), route.handler.clone(), route.time);
            let handle = move |request: HttpRequest, payload: Payload| {
                handler(
                    Incoming {
                        door: door.clone(),
                        request,
                        payload,
                        body_hash: [0; 32],
                        sending: Duration::ZERO,
                    },
                    Instant::now() + time,
                )
            };
            resource = resource.route(web::method(method.clone()).to(handle));
        }
        service.service(resource);
    }
}
